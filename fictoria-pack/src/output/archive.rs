//! Zip files whose bytes depend on their contents alone.

use std::io::{Cursor, Write};

use zip::{
    CompressionMethod, DateTime, System, ZipWriter, result::ZipResult, write::SimpleFileOptions,
};

pub(super) fn zip<'a>(files: impl Iterator<Item = (&'a str, &'a [u8])>, compress: bool) -> Vec<u8> {
    let method = if compress {
        CompressionMethod::Deflated
    } else {
        CompressionMethod::Stored
    };
    let options = SimpleFileOptions::default()
        .compression_method(method)
        .last_modified_time(DateTime::DEFAULT)
        .system(System::Unix);
    let write = || -> ZipResult<_> {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in files {
            archive.start_file(path, options)?;
            archive.write_all(bytes)?;
        }
        archive.finish()
    };
    write()
        .expect("distinct files within the project's limits fit in a zip in memory")
        .into_inner()
}
