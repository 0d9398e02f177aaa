//! An uploaded file that a form keeps, so that changing a setting needs no second upload.

use askama::Template;

use crate::web::workbench::parcel;
use crate::web::workbench::upload::{File, Upload};
use crate::web::{AppState, WebError};

/// A typical search result once packed, which is the unit of work for the compute pool.
const PARCEL_BYTES_PER_RESULT: usize = 50;

/// Renders as hidden fields.
#[derive(Template)]
#[template(path = "companions/carried.html")]
pub struct Carried {
    pub file: File,
    field: &'static str,
    parcel: String,
}

impl Carried {
    /// The file just chosen in `field`, or else the one carried from the page before.
    pub async fn take(
        state: &AppState,
        upload: &Upload,
        field: &'static str,
    ) -> Result<Option<Self>, WebError> {
        if let Some(file) = upload.file(field) {
            return Self::new(state, field, file.clone()).await.map(Some);
        }
        let Some(parcel) = upload.text(&format!("{field}.data")).map(str::to_owned) else {
            return Ok(None);
        };
        let name = upload.text(&format!("{field}.name")).unwrap_or_default().to_owned();
        let limit = state.config.limits.body_bytes;
        let work = parcel.len() / PARCEL_BYTES_PER_RESULT;
        let unpack = move |_: &_| {
            let bytes = parcel::unpack(field, &parcel, limit)?.into();
            Ok(Some(Self { file: File { name, bytes }, field, parcel }))
        };
        state.clusterer.pool().run(work, unpack).await?
    }

    pub async fn new(state: &AppState, field: &'static str, file: File) -> Result<Self, WebError> {
        let work = file.work();
        let pack = move |_: &_| Self { parcel: parcel::pack(&file.bytes), file, field };
        Ok(state.clusterer.pool().run(work, pack).await?)
    }
}
