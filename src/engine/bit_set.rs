//! Sets of small numbers, such as those of documents, that are quick to compare.

/// One bit for each number. Sets that are compared have the same limit.
#[derive(Debug, Clone)]
pub(super) struct BitSet {
    words: Vec<u64>,
    len: usize,
}

impl BitSet {
    /// Some of the numbers below `limit`.
    pub fn new(limit: usize, members: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self { words: vec![0; limit.div_ceil(64)], len: 0 };
        set.extend(members);
        set
    }

    pub fn extend(&mut self, members: impl IntoIterator<Item = usize>) {
        for member in members {
            self.len += usize::from(!self.contains(member));
            self.words[member / 64] |= 1 << (member % 64);
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn contains(&self, member: usize) -> bool {
        self.words[member / 64] >> (member % 64) & 1 == 1
    }

    pub fn to_vec(&self) -> Vec<usize> {
        (0..64 * self.words.len()).filter(|&member| self.contains(member)).collect()
    }

    /// Whether the two share more than this share of the members of each.
    pub fn overlaps(&self, other: &Self, share: f32) -> bool {
        let needed = share * self.len.max(other.len) as f32;
        let shared = self.words.iter().zip(&other.words).map(|(one, other)| one & other);
        self.len.min(other.len) as f32 > needed
            && shared.clone().any(|word| word != 0)
            && shared.map(u64::count_ones).sum::<u32>() as f32 > needed
    }
}

/// The size of the intersection of the `chosen` sets over the size of their union.
pub(super) fn jaccard(sets: &[BitSet], chosen: &[usize]) -> f64 {
    let (mut shared, mut either) = (0, 0);
    for position in 0..sets[chosen[0]].words.len() {
        let words = chosen.iter().map(|&set| sets[set].words[position]);
        let (all, any) = words.fold((u64::MAX, 0), |(all, any), word| (all & word, any | word));
        shared += all.count_ones();
        either += any.count_ones();
    }
    f64::from(shared) / f64::from(either.max(1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn overlap_must_hold_both_ways() {
        let set = |members: &[usize]| BitSet::new(100, members.iter().copied());
        assert!(set(&[1, 70, 99]).overlaps(&set(&[1, 2, 70]), 0.5));
        assert!(!set(&[1, 70]).overlaps(&set(&[1, 2, 3, 70]), 0.5));
    }
}
