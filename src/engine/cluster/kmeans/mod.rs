//! The objectives that improve a solution with k-means: BBIC, BIC and Davies–Bouldin.
