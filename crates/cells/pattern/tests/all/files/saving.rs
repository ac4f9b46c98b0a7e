//! Saving to a path: by extension, and whole or not at all.

use std::fs;

use lifeleap_pattern::{Error, ErrorKind, Format, Pattern, Reader};
use lifeleap_platform::files::{check_writable, write_atomically};

use super::glider;

#[test]
fn the_extension_picks_the_format() {
    let folder = tempfile::tempdir().unwrap();
    for &format in Format::WRITABLE {
        assert_eq!(format.to_string().parse(), Ok(format));
        for ending in ["", ".GZ"] {
            let path = folder.path().join(format!("a.b.{}{ending}", format.extension()));
            glider(0, 0).save(&path).unwrap();
            assert_eq!(Reader::new().load(&path).unwrap().format, format);
            assert_eq!(fs::read(&path).unwrap().starts_with(b"\x1f\x8b"), !ending.is_empty());
        }
    }
    for name in ["rle", "a.gz", "a.png", "a.mcl"] {
        assert_eq!(Format::from_path(name).unwrap_err().kind(), ErrorKind::Invalid);
    }
}

#[test]
fn reading_ignores_the_extension() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("glider.mc.gz");
    assert!(Pattern::load(&path).unwrap_err().to_string().contains("glider.mc.gz"));
    fs::write(&path, "bo$2bo$3o!").unwrap();
    assert_eq!(Pattern::load(&path), Ok(glider(0, 0)));
}

#[test]
fn a_failed_write_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kept.rle");
    fs::write(&path, "old").unwrap();
    check_writable(&path).unwrap();
    let outcome = write_atomically::<()>(&path, |out| {
        out.write_all(&[0; 100_000])?;
        Err(Error::new(ErrorKind::Cancelled, "stopped"))
    });
    assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Cancelled);
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_path_that_cannot_be_written_is_known_beforehand() {
    let folder = tempfile::tempdir().unwrap();
    let too_long = "a".repeat(300);
    for name in ["", "missing/a.rle", "missing/", &too_long] {
        let error = check_writable(folder.path().join(name)).unwrap_err();
        assert!(error.to_string().starts_with("cannot write"), "{error}");
    }
}

#[cfg(unix)]
#[test]
fn links_permissions_and_devices_are_respected() {
    use std::os::unix::fs::{FileTypeExt, MetadataExt, PermissionsExt, chown, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [link, file, plain] = ["link.rle", "file.rle", "plain"].map(|it| folder.path().join(it));
    let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    symlink("file.rle", &link).unwrap();
    fs::write(&plain, "").unwrap();
    glider(0, 0).save(&link).unwrap();
    assert_eq!(mode(&file), mode(&plain));

    fs::set_permissions(&file, PermissionsExt::from_mode(0o640)).unwrap();
    glider(1, 1).save(&link).unwrap();
    assert!(link.is_symlink());
    assert_eq!((Pattern::load(&file), mode(&file)), (Ok(glider(1, 1)), 0o640));

    // Only root can give a file away.
    if chown(&file, Some(12), Some(34)).is_ok() {
        glider(0, 0).save(&file).unwrap();
        assert_eq!(fs::metadata(&file).map(|it| (it.uid(), it.gid())).unwrap(), (12, 34));
    }

    let socket = folder.path().join("socket.rle");
    let _listener = std::os::unix::net::UnixListener::bind(&socket).unwrap();
    glider(0, 0).save(&socket).unwrap_err();
    assert!(fs::metadata(&socket).unwrap().file_type().is_socket());
}

#[cfg(target_os = "linux")]
#[test]
fn an_open_descriptor_is_written_in_place() {
    use std::io::Read;
    use std::os::fd::AsRawFd;

    let mut file = tempfile::tempfile().unwrap();
    glider(0, 0).save_as(format!("/dev/fd/{}", file.as_raw_fd()), Format::Plaintext).unwrap();
    let mut text = String::new();
    file.read_to_string(&mut text).unwrap();
    assert_eq!(text, ".O.\n..O\nOOO\n");
}
