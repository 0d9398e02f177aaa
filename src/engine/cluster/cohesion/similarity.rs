//! How much more alike each pair of documents is than chance would make it.

use ndarray::{Array1, Array2, Axis, Zip};

use crate::engine::knob;
use crate::engine::represent::Space;

/// A symmetric matrix with a zero diagonal, in standard deviations. `None` when nothing makes any
/// two documents alike.
pub(super) fn excess(space: &Space) -> Option<Array2<f32>> {
    let mut terms = space.vectors.cosines();
    // Near copies are no surer to share a topic than close relatives, and must not set the scale.
    let saturation = knob("SAT", 3.0);
    terms.mapv_inplace(|cosine| cosine / (1.0 + saturation * cosine.abs()));
    let terms = standardised(terms, knob("MIX", 0.1), knob("KEEP", -0.2));
    let Some(embeddings) = &space.embeddings else { return terms };
    let meanings = standardised(embeddings.dot(&embeddings.t()), knob("EMIX", 0.2), 0.0);
    match (terms, meanings) {
        (Some(mut terms), Some(meanings)) => {
            let share = knob("EW", 0.45);
            terms.zip_mut_with(&meanings, |term, meaning| *term += share * (meaning - *term));
            Some(terms)
        }
        (terms, meanings) => terms.or(meanings),
    }
}

/// Subtracts the expected similarity and scales to unit deviation. A document that resembles
/// everything is expected to, by the share `individual`.
fn standardised(mut similarity: Array2<f32>, individual: f32, keep: f32) -> Option<Array2<f32>> {
    let count = similarity.nrows() as f32;
    similarity.diag_mut().fill(0.0);
    let means: Array1<f32> = similarity.sum_axis(Axis(1)) / (count - 1.0);
    let mean = means.sum() / count;
    let halves = means.mapv(|own| individual * (own - mean) + mean / 2.0);
    subtract_halves(&mut similarity, &halves, 1.0);
    let squares: f32 = similarity.rows().into_iter().map(|row| row.dot(&row)).sum();
    let deviation = squares.sqrt() / count;
    // This also refuses the NaN that fewer than two documents give.
    (deviation > 1e-4).then(|| {
        subtract_halves(
            &mut similarity,
            &Array1::from_elem(means.len(), -keep * mean / 2.0),
            deviation.recip(),
        );
        similarity
    })
}

/// Takes `halves[i] + halves[j]` from each pair off the diagonal, then scales it.
pub(super) fn subtract_halves(pairs: &mut Array2<f32>, halves: &Array1<f32>, scale: f32) {
    for (row, own) in pairs.rows_mut().into_iter().zip(halves) {
        Zip::from(row).and(halves).for_each(|pair, other| *pair = (*pair - (own + other)) * scale);
    }
    pairs.diag_mut().fill(0.0);
}
