//! The centroids of one run of k-means, laid out for comparing sparse documents with them.

use crate::engine::cluster::Centroid;
use crate::engine::represent::{Entry, Panel};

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
    /// Not normalised.
    panels: Vec<Panel<LANES>>,
    /// For each panel, what would give each centroid unit length.
    scales: Vec<[f32; LANES]>,
}

impl Centroids {
    pub fn from_dense(dense: &[Centroid], dimensions: usize) -> Self {
        let mut centroids = Self { count: 0, dimensions, panels: Vec::new(), scales: Vec::new() };
        centroids.clear(dense.len());
        for (group, centroid) in dense.iter().enumerate() {
            let panel = &mut centroids.panels[group / LANES];
            for (values, &value) in panel.values.iter_mut().zip(centroid.iter()) {
                values[group % LANES] = value;
            }
        }
        centroids.measure();
        centroids
    }

    /// Each of unit length.
    pub fn to_dense(&self) -> Vec<Centroid> {
        (0..self.count)
            .map(|group| {
                let (panel, lane) = (group / LANES, group % LANES);
                let scale = self.scales[panel][lane];
                self.panels[panel].values.iter().map(|values| values[lane] * scale).collect()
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
            let values = self.panels[group / LANES].values.as_mut_slice();
            for &(dimension, weight) in document {
                values[dimension as usize][group % LANES] += weight;
            }
        }
        self.measure();
    }

    /// Of equally near centroids, the first.
    pub fn nearest(&self, document: &[Entry]) -> Nearest {
        let mut nearest = Nearest { group: None, cosine: 0.0 };
        for (index, (panel, scales)) in self.panels.iter().zip(&self.scales).enumerate() {
            let dots = panel.dots(document.iter().copied());
            for (lane, (dot, scale)) in dots.into_iter().zip(scales).enumerate() {
                let cosine = dot * scale;
                if cosine > nearest.cosine {
                    nearest = Nearest { group: Some((index * LANES + lane) as u32), cosine };
                }
            }
        }
        nearest
    }

    fn clear(&mut self, count: usize) {
        self.count = count;
        self.panels.iter_mut().for_each(|panel| panel.values.fill([0.0; LANES]));
        self.panels.resize_with(count.div_ceil(LANES), || Panel::zeros(self.dimensions));
    }

    fn measure(&mut self) {
        let scale = |length: f32| if length > 0.0 { length.recip() } else { 0.0 };
        self.scales.clear();
        self.scales.extend(self.panels.iter().map(|panel| panel.lengths().map(scale)));
    }
}
