//! Clusters that share documents, and how they become folders that do not.

use crate::engine::Folder;

/// A folder keeps this many documents of its own where it can.
const OWN_DOCUMENTS: usize = 2;

/// A set of documents, one bit for each.
#[derive(Debug, Clone)]
pub struct Members {
    bits: Vec<u64>,
    len: usize,
}

impl Members {
    /// Some of `count` documents.
    pub fn new(count: usize, documents: impl IntoIterator<Item = usize>) -> Self {
        let mut members = Self { bits: vec![0; count.div_ceil(64)], len: 0 };
        members.extend(documents);
        members
    }

    pub fn extend(&mut self, documents: impl IntoIterator<Item = usize>) {
        for document in documents {
            self.len += usize::from(!self.contains(document));
            self.bits[document / 64] |= 1 << (document % 64);
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn contains(&self, document: usize) -> bool {
        self.bits[document / 64] >> (document % 64) & 1 == 1
    }

    pub fn to_vec(&self) -> Vec<usize> {
        (0..64 * self.bits.len()).filter(|&document| self.contains(document)).collect()
    }

    /// Whether the two share more than this share of the documents of each.
    pub fn overlaps(&self, other: &Self, share: f32) -> bool {
        let needed = share * self.len.max(other.len) as f32;
        let shared = self.bits.iter().zip(&other.bits).map(|(one, other)| one & other);
        self.len.min(other.len) as f32 > needed
            && shared.clone().any(|bits| bits != 0)
            && shared.map(u64::count_ones).sum::<u32>() as f32 > needed
    }
}

/// Gives each of `count` documents one home, the best-scoring cluster that has it, and lists it as
/// `related` in the others. A cluster that this would leave empty takes some back from those that
/// can spare them, so that documents and related together are still the algorithm's clusters.
pub fn settle_homes(mut clusters: Vec<Folder>, count: usize) -> Vec<Folder> {
    clusters.sort_by(|one, other| other.score.total_cmp(&one.score));
    let (mut homes, mut sizes) = (vec![None; count], vec![0; clusters.len()]);
    for (index, cluster) in clusters.iter().enumerate() {
        for &document in &cluster.documents {
            if homes[document].is_none() {
                homes[document] = Some(index);
                sizes[index] += 1;
            }
        }
    }
    for least in 1..=OWN_DOCUMENTS {
        for (index, cluster) in clusters.iter().enumerate() {
            for &document in &cluster.documents {
                if let Some(home) = &mut homes[document]
                    && sizes[index] < least
                    && sizes[*home] > least
                {
                    sizes[*home] -= 1;
                    sizes[index] += 1;
                    *home = index;
                }
            }
        }
    }
    for (index, cluster) in clusters.iter_mut().enumerate() {
        (cluster.documents, cluster.related) =
            cluster.documents.iter().partition(|&&document| homes[document] == Some(index));
    }
    clusters.retain(|cluster| !cluster.documents.is_empty());
    clusters
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn overlap_must_hold_both_ways() {
        let members = |documents: &[usize]| Members::new(100, documents.iter().copied());
        assert!(members(&[1, 70, 99]).overlaps(&members(&[1, 2, 70]), 0.5));
        assert!(!members(&[1, 70]).overlaps(&members(&[1, 2, 3, 70]), 0.5));
    }

    #[test]
    fn a_cluster_inside_a_stronger_one_keeps_documents_of_its_own() {
        let cluster = |score, documents| Folder { score, documents, ..Folder::default() };
        let clusters = vec![cluster(1.0, vec![1, 2, 3]), cluster(2.0, vec![0, 1, 2, 3, 4])];
        let folders = settle_homes(clusters, 6);
        assert_eq!((&folders[0].documents, &folders[0].related), (&vec![0, 3, 4], &vec![1, 2]));
        assert_eq!((&folders[1].documents, &folders[1].related), (&vec![1, 2], &vec![3]));
    }
}
