//! How much more alike each pair of documents is than chance would make it.

use ndarray::{Array1, Array2, Axis};

use crate::engine::represent::Space;

/// Flattens high term cosines. Near copies are no surer to share a topic than close relatives
/// are, and must not set the scale.
const SATURATION: f32 = 3.0;
/// Pairs from different topics share a few terms by accident, a little over the mean.
const EXPECTED_TERMS: Expected = Expected { times_mean: 1.25, individual: 0.0 };
/// A vague text lies near everything in an encoder's space.
const EXPECTED_MEANING: Expected = Expected { times_mean: 1.0, individual: 0.34 };
/// Embeddings alone do worse than this blend with terms.
const SHARE_OF_TERMS: f32 = 0.53;
/// A smaller deviation is rounding noise.
const LEAST_DEVIATION: f32 = 1e-4;

/// The similarity expected of a pair that shares no topic.
struct Expected {
    times_mean: f32,
    /// How much of each document's own tendency to resemble others is added.
    individual: f32,
}

pub(super) struct Excess {
    /// Symmetric with a zero diagonal, in standard deviations.
    pub pairs: Array2<f32>,
    /// The deviation of the embeddings' cosines, when there are embeddings.
    pub spread_of_meaning: Option<f32>,
}

/// `None` when all pairs are equally alike.
pub(super) fn excess(space: &Space) -> Option<Excess> {
    let mut terms = space.vectors.cosines();
    terms.mapv_inplace(|cosine| cosine / (1.0 + SATURATION * cosine.abs()));
    let terms = standardised(terms, &EXPECTED_TERMS);
    let meanings = (space.embeddings.as_ref())
        .and_then(|embeddings| standardised(embeddings.dot(&embeddings.t()), &EXPECTED_MEANING));
    let Some((mut pairs, spread)) = meanings else {
        return terms.map(|(pairs, _)| Excess { pairs, spread_of_meaning: None });
    };
    if let Some((terms, _)) = terms {
        pairs.zip_mut_with(&terms, |meaning, term| *meaning += SHARE_OF_TERMS * (term - *meaning));
    }
    Some(Excess { pairs, spread_of_meaning: Some(spread) })
}

/// Subtracts the expected similarity and divides by the deviation, which it also returns.
fn standardised(mut pairs: Array2<f32>, expected: &Expected) -> Option<(Array2<f32>, f32)> {
    let count = pairs.nrows() as f32;
    pairs.diag_mut().fill(0.0);
    let means = pairs.sum_axis(Axis(1)) / (count - 1.0);
    let mean = means.sum() / count;
    let halves = means.mapv(|own| mean / 2.0 + expected.individual * (own - mean));
    subtract_halves(&mut pairs, &halves, 1.0);
    let deviation = pairs.rows().into_iter().map(|row| row.dot(&row)).sum::<f32>().sqrt() / count;
    // This also refuses the NaN that fewer than two documents give.
    (deviation > LEAST_DEVIATION).then(|| {
        let margins = Array1::from_elem(halves.len(), (expected.times_mean - 1.0) * mean / 2.0);
        subtract_halves(&mut pairs, &margins, deviation.recip());
        (pairs, deviation)
    })
}

/// Takes `halves[i] + halves[j]` from each pair off the diagonal, then scales it.
pub(super) fn subtract_halves(pairs: &mut Array2<f32>, halves: &Array1<f32>, scale: f32) {
    for (mut row, own) in pairs.rows_mut().into_iter().zip(halves) {
        row.zip_mut_with(halves, |pair, other| *pair = (*pair - (own + other)) * scale);
    }
    pairs.diag_mut().fill(0.0);
}
