//! How well each document fits each group: the basis of reading order, of overlap, and of filing
//! the documents that the search did not see.

use crate::engine::homes::{homeless, homes};
use crate::engine::represent::Vectors;

/// Typicality is a document's fit over that of the group's average member. Past this, a document
/// is a near copy of others and no better a start for reading.
const MOST_TYPICAL: f32 = 1.5;
/// The typicality that the first result of the list is worth over the last.
const RANK_WEIGHT: f32 = 0.5;
const RELATED_TYPICALITY: f32 = 0.6;
/// A related document must also fit nearly as well here as it does at home.
const RELATED_SHARE_OF_HOME: f32 = 0.8;

/// The mean cosine between a document and the other members of a group.
pub struct Fits<'a> {
    vectors: &'a Vectors,
    groups: &'a [Vec<usize>],
    /// For each dimension, the groups whose unit centroid has it.
    centroids: Vectors,
    /// The length of each group's vector sum.
    lengths: Vec<f32>,
    /// The mean fit of each group's own members.
    usual: Vec<f32>,
}

/// A group ready to be shown.
#[derive(Debug, Clone, Default)]
pub struct Arranged {
    /// In reading order.
    pub members: Vec<usize>,
    /// Documents from elsewhere that fit about as well as the members do, best first.
    pub related: Vec<usize>,
    /// The mean cosine between members.
    pub tightness: f32,
}

impl<'a> Fits<'a> {
    pub fn new(vectors: &'a Vectors, groups: &'a [Vec<usize>]) -> Self {
        let mut centroids = Vectors::new(vectors.dimensions());
        let (mut sum, mut lengths, mut usual) = (vec![0.0; vectors.dimensions()], vec![], vec![]);
        for group in groups {
            group.iter().for_each(|&member| vectors.add_to(member, 1.0, &mut sum));
            let square: f32 = group.iter().map(|&member| vectors.dot(member, &sum)).sum();
            let size = group.len() as f32;
            lengths.push(square.max(0.0).sqrt());
            usual.push((square - size) / (size * (size - 1.0)).max(1.0));
            // Taking a sum the first time its dimension comes up leaves zeros, which are skipped.
            let entries = group.iter().flat_map(|&member| vectors.row(member));
            centroids.push(entries.map(|&(at, _)| (at, std::mem::take(&mut sum[at as usize]))));
        }
        Self { vectors, groups, centroids: centroids.transposed(), lengths, usual }
    }

    /// Fills `fits` with the document's fit to each group.
    fn measure(&self, document: usize, home: Option<usize>, fits: &mut [f32]) {
        fits.fill(0.0);
        self.centroids.add_products(self.vectors.row(document), fits);
        for (group, fit) in fits.iter_mut().enumerate() {
            let itself = f32::from(home == Some(group));
            let others = (self.groups[group].len() as f32 - itself).max(1.0);
            *fit = (*fit * self.lengths[group] - itself) / others;
        }
    }

    /// The groups with each homeless document added to the one it fits best, if it fits at least
    /// `least` times as well as that group's members usually do.
    pub fn with_newcomers(&self, least: f32) -> Vec<Vec<usize>> {
        let (mut groups, mut fits) = (self.groups.to_vec(), vec![0.0; self.groups.len()]);
        for document in homeless(self.groups, self.vectors.len()) {
            self.measure(document, None, &mut fits);
            let good = (0..fits.len()).filter(|&at| fits[at] > (least * self.usual[at]).max(0.0));
            if let Some(best) = good.max_by(|&one, &other| fits[one].total_cmp(&fits[other])) {
                groups[best].push(document);
            }
        }
        groups
    }

    /// Orders each group so that typical, well-ranked members come first, and finds its overlap.
    /// A document's number is its rank.
    pub fn arrange(&self) -> Vec<Arranged> {
        let mut members = vec![Vec::new(); self.groups.len()];
        let mut related = members.clone();
        let mut fits = vec![0.0; self.groups.len()];
        for (document, home) in homes(self.groups, self.vectors.len()).into_iter().enumerate() {
            self.measure(document, home, &mut fits);
            let at_home = home.map_or(0.0, |home| fits[home]);
            for (group, &fit) in fits.iter().enumerate() {
                let typicality = fit / self.usual[group].max(f32::EPSILON);
                if home == Some(group) {
                    let lateness = document as f32 / self.vectors.len() as f32;
                    members[group]
                        .push((typicality.min(MOST_TYPICAL) - RANK_WEIGHT * lateness, document));
                } else if typicality >= RELATED_TYPICALITY && fit >= RELATED_SHARE_OF_HOME * at_home
                {
                    related[group].push((typicality, document));
                }
            }
        }
        let best_first = |mut scored: Vec<(f32, usize)>| {
            scored.sort_by(|one, other| other.0.total_cmp(&one.0));
            scored.into_iter().map(|(_, document)| document).collect()
        };
        (members.into_iter().zip(related).zip(&self.usual))
            .map(|((members, related), &tightness)| Arranged {
                members: best_first(members),
                related: best_first(related),
                tightness,
            })
            .collect()
    }
}
