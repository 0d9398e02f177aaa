//! Writes a file whole or not at all.

use std::io::Write;
use std::path::Path;

/// Writes beside `path` and renames, so that a full disk or a crash leaves the old file as it was.
pub fn replace_file(path: &Path, content: &[u8]) -> std::io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    // An ordinary file follows the umask, where a temporary one is private to its owner.
    let mut draft =
        tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
    draft.write_all(content)?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}
