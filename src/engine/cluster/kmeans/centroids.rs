//! The centroids of one run of k-means, laid out for comparing sparse documents with them.

use crate::engine::cluster::Centroid;
use crate::engine::represent::Entry;

/// Centroids are stored this many side by side, so that one look-up of a document's feature
/// serves them all and the arithmetic is vectorised.
const LANES: usize = 8;

/// A document's group, if it has anything in common with one, and its cosine with that centroid.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Nearest {
    pub group: Option<u32>,
    pub cosine: f32,
}

impl Nearest {
    pub fn distance(self) -> f64 {
        (1.0 - f64::from(self.cosine)).max(0.0)
    }

    /// The document's term in the sum of squared errors.
    pub fn error(self) -> f64 {
        self.distance().powi(2)
    }
}

#[derive(Debug)]
pub struct Centroids {
    count: usize,
    dimensions: usize,
    /// For each block of [`LANES`] centroids, one row for each dimension. They are not normalised.
    rows: Vec<[f32; LANES]>,
    /// For each block, what would give each centroid unit length.
    scales: Vec<[f32; LANES]>,
}

impl Centroids {
    pub fn from_dense(dense: &[Centroid], dimensions: usize) -> Self {
        let mut centroids = Self { count: 0, dimensions, rows: Vec::new(), scales: Vec::new() };
        centroids.clear(dense.len());
        for (group, centroid) in dense.iter().enumerate() {
            for (row, &value) in centroids.block_mut(group / LANES).iter_mut().zip(centroid.iter())
            {
                row[group % LANES] = value;
            }
        }
        centroids.measure();
        centroids
    }

    /// Each of unit length.
    pub fn to_dense(&self) -> Vec<Centroid> {
        (0..self.count)
            .map(|group| {
                let (block, lane) = (group / LANES, group % LANES);
                let scale = self.scales[block][lane];
                self.block(block).iter().map(|row| row[lane] * scale).collect()
            })
            .collect()
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// Becomes the `count` means of the documents in each group.
    pub fn recentre<'a>(
        &mut self,
        count: usize,
        documents: impl Iterator<Item = (&'a [Entry], &'a Nearest)>,
    ) {
        self.clear(count);
        for (document, near) in documents {
            let Some(group) = near.group.map(|group| group as usize) else { continue };
            let block = self.block_mut(group / LANES);
            for &(dimension, weight) in document {
                block[dimension as usize][group % LANES] += weight;
            }
        }
        self.measure();
    }

    /// Of equally near centroids, the first.
    pub fn nearest(&self, document: &[Entry]) -> Nearest {
        let mut nearest = Nearest { group: None, cosine: 0.0 };
        for (block, scales) in self.scales.iter().enumerate() {
            let rows = self.block(block);
            let mut dots = [0.0; LANES];
            for &(dimension, weight) in document {
                let row = &rows[dimension as usize];
                dots.iter_mut().zip(row).for_each(|(dot, value)| *dot += weight * value);
            }
            for (lane, (dot, scale)) in dots.into_iter().zip(scales).enumerate() {
                let cosine = dot * scale;
                if cosine > nearest.cosine {
                    nearest = Nearest { group: Some((block * LANES + lane) as u32), cosine };
                }
            }
        }
        nearest
    }

    fn block(&self, block: usize) -> &[[f32; LANES]] {
        &self.rows[block * self.dimensions..][..self.dimensions]
    }

    fn block_mut(&mut self, block: usize) -> &mut [[f32; LANES]] {
        &mut self.rows[block * self.dimensions..][..self.dimensions]
    }

    fn clear(&mut self, count: usize) {
        self.count = count;
        self.rows.clear();
        self.rows.resize(count.div_ceil(LANES) * self.dimensions, [0.0; LANES]);
    }

    fn measure(&mut self) {
        self.scales.clear();
        for block in 0..self.count.div_ceil(LANES) {
            let mut squares = [0.0_f32; LANES];
            for row in self.block(block) {
                squares.iter_mut().zip(row).for_each(|(sum, value)| *sum += value * value);
            }
            self.scales.push(squares.map(|sum| if sum > 0.0 { sum.sqrt().recip() } else { 0.0 }));
        }
    }
}
