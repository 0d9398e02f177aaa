//! Probabilistic latent semantic analysis: each document as a mixture of a few hidden topics.

use super::table::Table;
use crate::engine::represent::Vectors;
use crate::engine::{Cancel, EngineError};

pub(super) struct Topics {
    /// P(topic | document).
    pub mixtures: Table,
    /// The log-likelihood of the matrix at the start of each round. EM never lowers it.
    pub likelihoods: Vec<f64>,
}

/// Runs EM from `mixtures`, whose values are positive and whose rows sum to 1.
pub(super) fn fit(
    rows: &Vectors,
    mut mixtures: Table,
    rounds: usize,
    cancel: &Cancel,
) -> Result<Topics, EngineError> {
    // With every topic alike, the first round only reads the topics off the starting mixtures.
    let equal = 1.0 / rows.dimensions() as f64;
    let mut features = Table::from_fn(rows.dimensions(), mixtures.width(), |_, _| equal);
    let mut likelihoods = Vec::new();
    for _ in 0..rounds {
        cancel.check()?;
        let mut next_features = Table::zeros(features.height(), features.width());
        let mut next_mixtures = Table::zeros(mixtures.height(), mixtures.width());
        let mut likelihood = 0.0;
        for ((row, mixture), next) in rows.rows().zip(mixtures.rows()).zip(next_mixtures.rows_mut())
        {
            for &(feature, amount) in row {
                let (feature, amount) = (feature as usize, f64::from(amount));
                let joint = || mixture.iter().zip(&features[feature]).map(|(a, b)| a * b);
                let chance = joint().sum::<f64>().max(f64::MIN_POSITIVE);
                likelihood += amount * chance.ln();
                let scale = amount / chance;
                for ((joint, of_row), of_feature) in
                    joint().zip(&mut *next).zip(&mut next_features[feature])
                {
                    *of_row += scale * joint;
                    *of_feature += scale * joint;
                }
            }
        }
        let totals = next_features.column_sums();
        for row in next_features.rows_mut() {
            row.iter_mut().zip(&totals).for_each(|(value, total)| *value /= total.max(1e-300));
        }
        next_mixtures.normalise_rows();
        (features, mixtures) = (next_features, next_mixtures);
        likelihoods.push(likelihood);
    }
    Ok(Topics { mixtures, likelihoods })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn the_likelihood_never_falls(
            counts in prop::collection::vec(prop::collection::vec(0..3_u8, 6), 1..8),
            start in prop::collection::vec(0.01..1.0, 24),
            topics in 1..=3_usize,
        ) {
            let mut rows = Vectors::new(6);
            counts.iter().for_each(|row| rows.push((0..).zip(row.iter().map(|&n| f32::from(n)))));
            let mut mixtures = Table::from_fn(rows.len(), topics, |row, at| start[3 * row + at]);
            mixtures.normalise_rows();
            let likelihoods = fit(&rows, mixtures, 30, &Cancel::default()).unwrap().likelihoods;
            prop_assert!(likelihoods.is_sorted_by(|a, b| *b >= a - 1e-9), "{likelihoods:?}");
        }
    }
}
