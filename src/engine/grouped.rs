//! Turns a list of keyed values into one run of values for each key.

/// The values by key, each key's in their given order, and where each of the `keys` begins. The
/// last start is the end. Keys are small numbers, so this is a counting sort.
pub(super) fn grouped<T: Copy + Default>(keys: usize, keyed: &[(u32, T)]) -> (Vec<T>, Vec<usize>) {
    let mut starts = vec![0; keys + 1];
    keyed.iter().for_each(|&(key, _)| starts[key as usize] += 1);
    (0..keys).for_each(|key| starts[key + 1] += starts[key]);
    let mut values = vec![T::default(); keyed.len()];
    for &(key, value) in keyed.iter().rev() {
        starts[key as usize] -= 1;
        values[starts[key as usize]] = value;
    }
    (values, starts)
}
