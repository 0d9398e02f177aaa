//! Carries bytes from page to page in a hidden field.
//!
//! The server keeps nothing between the steps of the workbench. So any replica can take the next
//! one, nothing expires, and nobody's file is left behind.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::bufread::{GzDecoder, GzEncoder};

use crate::engine::{Clustering, Folder};
use crate::web::WebError;

/// Far longer than six words, yet short enough to be copied into every row of a table.
const MAX_LABEL_BYTES: usize = 600;
/// A generous allowance for the JSON of folders: so much for each row, and so much besides.
const FOLDER_BYTES: (usize, usize) = (64, 1 << 20);

pub fn pack(bytes: &[u8]) -> String {
    let mut packed = Vec::new();
    GzEncoder::new(bytes, Compression::fast())
        .read_to_end(&mut packed)
        .expect("memory can be read");
    URL_SAFE_NO_PAD.encode(packed)
}

/// The visitor can send anything in its place, so it is unpacked no further than `limit`.
pub fn unpack(field: &str, parcel: &str, limit: usize) -> Result<Vec<u8>, WebError> {
    let packed = URL_SAFE_NO_PAD.decode(parcel).map_err(|_| altered(field))?;
    let mut bytes = Vec::new();
    let mut reader = GzDecoder::new(&packed[..]).take((limit as u64).saturating_add(1));
    reader.read_to_end(&mut bytes).map_err(|_| altered(field))?;
    if bytes.len() > limit {
        return Err(WebError::limit(field, "limits.body_bytes", limit, "more"));
    }
    Ok(bytes)
}

pub(super) fn pack_folders(folders: &[Folder]) -> String {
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
    pack(&serde_json::to_vec(&bare(folders)).expect("folders are plain data"))
}

/// Folders for a table of `rows` rows.
pub(super) fn unpack_folders(parcel: Option<&str>, rows: usize) -> Result<Clustering, WebError> {
    let limit = rows * FOLDER_BYTES.0 + FOLDER_BYTES.1;
    let json =
        unpack("folders", parcel.unwrap_or_default(), limit).map_err(|_| altered("folders"))?;
    let folders: Vec<Folder> = serde_json::from_slice(&json).map_err(|_| altered("folders"))?;
    let fits = |folder: &Folder| {
        folder.label.len() <= MAX_LABEL_BYTES && folder.documents.iter().all(|&row| row < rows)
    };
    if !folders.iter().all(|folder| fits(folder) && folder.folders.iter().all(fits)) {
        return Err(altered("folders"));
    }
    Ok(Clustering::new(folders, rows, Default::default()))
}

fn altered(field: &str) -> WebError {
    WebError::invalid(field, "what the workbench's last page put there", "something else")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_parcel_comes_back_whole_or_is_refused() {
        let parcel = pack(&[7; 1_000]);
        assert_eq!(unpack("data", &parcel, 1_000).unwrap(), [7; 1_000]);
        assert_eq!(unpack("data", &parcel, 999).unwrap_err().problem().code, "limit_exceeded");
        let cut = &parcel[..parcel.len() - 8];
        assert_eq!(unpack("data", cut, 1_000).unwrap_err().problem().code, "invalid_field");
    }

    #[test]
    fn folders_must_fit_the_table() {
        let parcel = pack_folders(&[Folder { documents: vec![0, 2], ..Folder::default() }]);
        assert_eq!(unpack_folders(Some(&parcel), 3).unwrap().other, [1]);
        assert!(unpack_folders(Some(&parcel), 2).is_err() && unpack_folders(None, 3).is_err());
    }
}
