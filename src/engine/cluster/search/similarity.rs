//! How alike two solutions are, for the parts that keep niches apart.

use ndarray::aview1;

use crate::engine::cluster::{Centroid, Solution};

/// The mean cosine between each centroid of either solution and its closest in the other.
pub fn similarity(first: &Solution, second: &Solution) -> f32 {
    let (first, second) = (&first.centroids, &second.centroids);
    if first.is_empty() || second.is_empty() {
        return 0.0;
    }
    let dot = |a: &Centroid, b: &Centroid| aview1(a).dot(&aview1(b));
    let norm = |centroid: &Centroid| dot(centroid, centroid).sqrt();
    let second_norms: Vec<f32> = second.iter().map(norm).collect();
    let mut closest_to_second = vec![-1.0_f32; second.len()];
    let mut total = 0.0;
    for a in first {
        let a_norm = norm(a);
        let mut closest = -1.0_f32;
        for ((b, b_norm), closest_to_b) in
            second.iter().zip(&second_norms).zip(&mut closest_to_second)
        {
            let cosine = dot(a, b) / (a_norm * b_norm).max(f32::MIN_POSITIVE);
            closest = closest.max(cosine);
            *closest_to_b = closest_to_b.max(cosine);
        }
        total += closest;
    }
    (total + closest_to_second.iter().sum::<f32>()) / (first.len() + second.len()) as f32
}

/// The place among `places` whose solution is most like `target`. There must be at least one.
pub fn most_similar(solutions: &[Solution], places: &[usize], target: &Solution) -> usize {
    if let [only] = *places {
        return only;
    }
    let scored = places.iter().map(|&place| (place, similarity(&solutions[place], target)));
    scored.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(places[0], |(place, _)| place)
}
