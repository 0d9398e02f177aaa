//! The engine's source of chance.

use rand::SeedableRng;

/// ChaCha gives the same numbers for a seed on every platform.
pub type Random = rand::rngs::ChaCha8Rng;

pub fn seeded(seed: i64) -> Random {
    Random::seed_from_u64(seed.cast_unsigned())
}

/// Work that runs side by side takes a stream each, so that the order of threads does not matter.
pub fn stream(seed: i64, number: usize) -> Random {
    let mut random = seeded(seed);
    random.set_stream(number as u64);
    random
}
