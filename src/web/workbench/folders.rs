//! Carries the folders that a page shows to its download, which then holds exactly those.

use crate::engine::{Clustering, Folder};
use crate::web::WebError;
use crate::web::form::parcel::{self, altered};

/// Far longer than six words, yet short enough to be copied into every row of a table.
const MAX_LABEL_BYTES: usize = 600;
/// A generous allowance for the JSON of folders: so much for each row, and so much besides.
const FOLDER_BYTES: (usize, usize) = (64, 1 << 20);

pub(super) fn pack(folders: &[Folder]) -> String {
    /// A download needs no more than labels and members.
    fn bare(folders: &[Folder]) -> Vec<Folder> {
        let strip = |folder: &Folder| Folder {
            label: folder.label.clone(),
            documents: folder.documents.clone(),
            folders: bare(&folder.folders),
            ..Folder::default()
        };
        folders.iter().map(strip).collect()
    }
    parcel::pack(&serde_json::to_vec(&bare(folders)).expect("folders are plain data"))
}

/// Folders for a table of `rows` rows.
pub(super) fn unpack(packed: Option<&str>, rows: usize) -> Result<Clustering, WebError> {
    let limit = rows * FOLDER_BYTES.0 + FOLDER_BYTES.1;
    let json = parcel::unpack("folders", packed.unwrap_or_default(), limit)
        .map_err(|_| altered("folders"))?;
    let folders: Vec<Folder> = serde_json::from_slice(&json).map_err(|_| altered("folders"))?;
    let fits = |folder: &Folder| {
        folder.label.len() <= MAX_LABEL_BYTES && folder.documents.iter().all(|&row| row < rows)
    };
    if !folders.iter().all(|folder| fits(folder) && folder.folders.iter().all(fits)) {
        return Err(altered("folders"));
    }
    Ok(Clustering::new(folders, rows, Default::default()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folders_must_fit_the_table() {
        let parcel = pack(&[Folder { documents: vec![0, 2], ..Folder::default() }]);
        assert_eq!(unpack(Some(&parcel), 3).unwrap().other, [1]);
        assert!(unpack(Some(&parcel), 2).is_err() && unpack(None, 3).is_err());
    }
}
