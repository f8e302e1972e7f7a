//! What the name of an output stands for.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{self, Path, PathBuf};

pub enum Target {
    /// A device, a pipe, or a file that is open already. It is written as the run goes.
    Stream(File),
    /// An ordinary file, or the place for one, at the end of any links.
    File(PathBuf),
}

impl Target {
    pub fn of(path: &Path) -> io::Result<Target> {
        let is_ordinary = match fs::metadata(path) {
            Ok(metadata) => metadata.is_file(),
            Err(error) if error.kind() == ErrorKind::NotFound => true,
            // Such as a loop of links, or a device on Windows.
            Err(_) => return File::options().write(true).open(path).map(Target::Stream),
        };
        // Link by link, since the last may dangle and any may be a descriptor.
        let mut path = path::absolute(path)?;
        loop {
            if let Some(file) = descriptor(&path) {
                return file.map(Target::Stream);
            }
            let Ok(next) = fs::read_link(&path) else { break };
            path.pop();
            path.push(next);
        }
        match is_ordinary && !path.to_string_lossy().ends_with(path::is_separator) {
            true => Ok(Target::File(path)),
            false => File::options().write(true).open(path).map(Target::Stream),
        }
    }
}

/// The open file behind a name such as `/dev/fd/3` or `/proc/self/fd/3`, if it is one.
#[cfg(unix)]
fn descriptor(path: &Path) -> Option<io::Result<File>> {
    let number: std::os::fd::RawFd = path.file_name()?.to_str()?.parse().ok()?;
    let folder = fs::canonicalize(path.parent()?).ok()?;
    if !(folder.ends_with("fd") && folder.starts_with("/proc") || folder == Path::new("/dev/fd")) {
        return None;
    }
    let is_own = fs::canonicalize("/proc/self").is_ok_and(|own| folder.starts_with(own));
    Some(if is_own || folder.starts_with("/dev") {
        // On Linux, opening the name would make a second offset, apart from the shell's.
        let copy = filedescriptor::FileDescriptor::dup(&number).and_then(|copy| copy.as_file());
        copy.map_err(|error| match error {
            filedescriptor::Error::Dup { source, .. } => source,
            error => io::Error::other(error),
        })
    } else {
        File::options().append(true).open(path)
    })
}

#[cfg(not(unix))]
fn descriptor(_: &Path) -> Option<io::Result<File>> {
    None
}
