//! The next contents of a file. Until they are complete they are kept in a file with no name, which
//! the system removes however the process ends. So no signal needs a handler.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile};

use crate::signals;

const PREFIX: &str = ".ninefold-";

/// The bytes that are sent to the disk together while the work goes on, so that the flush at its end is short.
const STRIDE: u64 = 4 << 20;

pub struct Draft {
    file: File,
    target: PathBuf,
    /// The bytes that have been written, and those of them that are on their way to the disk.
    written: u64,
    sent: u64,
}

impl Draft {
    /// Fails at once, and not after the work, if `target` cannot be written.
    pub fn new(target: PathBuf) -> io::Result<Draft> {
        let exists = existing(&target)?.is_some();
        let file = match tempfile::tempfile_in(folder(&target)) {
            Err(error) if exists && is_refusal(&error) => tempfile::tempfile()?,
            file => file?,
        };
        Ok(Draft { file, target, written: 0, sent: 0 })
    }

    pub fn write(&mut self, text: &[u8]) -> io::Result<()> {
        self.file.write_all(text)?;
        self.written += text.len() as u64;
        if self.written - self.sent >= STRIDE {
            start_saving(&self.file, self.sent..self.written);
            self.sent = self.written;
        }
        Ok(())
    }

    /// Renames the draft over the target. Where that is not allowed, or would change more than the
    /// contents, it copies the draft into the target.
    pub fn commit(self) -> io::Result<()> {
        signals::deferred(|| match self.replace() {
            Err(error) if is_refusal(&error) => {
                self.overwrite(existing(&self.target)?.ok_or(error)?)
            }
            replaced => replaced,
        })
    }

    fn replace(&self) -> io::Result<()> {
        let old = existing(&self.target)?;
        let named = self.named(old.is_some())?;
        if let Some(old) = old {
            take_after(named.as_file(), &old).map_err(|_| ErrorKind::PermissionDenied)?;
        }
        named.as_file().sync_all()?;
        named.persist(&self.target)?;
        // This saves the new name. Not every system can open a folder, or flush one.
        let _ = File::open(folder(&self.target)).and_then(|folder| folder.sync_all());
        Ok(())
    }

    /// The contents under a name beside the target. A copy `is_private` until it gets its mode.
    fn named(&self, is_private: bool) -> io::Result<NamedTempFile> {
        let (mut builder, folder) = (Builder::new(), folder(&self.target));
        builder.prefix(PREFIX);
        // Most of Linux's file systems can give the draft itself a name.
        #[cfg(target_os = "linux")]
        if let Ok(linked) = builder.make_in(folder, |path| {
            use rustix::fs::{AtFlags, CWD, linkat};
            let own = format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(&self.file));
            let file = self.file.try_clone()?;
            // No one may open it by that name who may not open the target.
            if is_private {
                file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o600))?;
            }
            linkat(CWD, own, CWD, path, AtFlags::SYMLINK_FOLLOW)?;
            Ok(file)
        }) {
            return Ok(linked);
        }
        let copy = match is_private {
            true => builder.tempfile_in(folder)?,
            false => builder.make_in(folder, |path| File::create_new(path))?,
        };
        self.copy(0, u64::MAX, copy.as_file())?;
        Ok(copy)
    }

    fn overwrite(&self, target: File) -> io::Result<()> {
        let (old, new) = (target.metadata()?.len(), self.file.metadata()?.len());
        // The part that needs more room goes first, so that a full disk leaves the old contents.
        if new > old {
            let grown = self.copy(old, new - old, &target).and_then(|()| target.sync_all());
            grown.inspect_err(|_| _ = target.set_len(old))?;
        }
        self.copy(0, old, &target)?;
        target.set_len(new)?;
        target.sync_all()
    }

    /// Copies up to `length` bytes to the same place in another file.
    fn copy(&self, start: u64, length: u64, mut to: &File) -> io::Result<()> {
        (&self.file).seek(SeekFrom::Start(start))?;
        to.seek(SeekFrom::Start(start))?;
        io::copy(&mut (&self.file).take(length), &mut to).map(drop)
    }
}

/// Linux answers this advice by starting to write the pages, and does not wait for them.
#[cfg(target_os = "linux")]
fn start_saving(file: &File, bytes: Range<u64>) {
    let length = std::num::NonZero::new(bytes.end - bytes.start);
    let _ = rustix::fs::fadvise(file, bytes.start, length, rustix::fs::Advice::DontNeed);
}

#[cfg(not(target_os = "linux"))]
fn start_saving(_: &File, _: Range<u64>) {}

fn folder(target: &Path) -> &Path {
    target.parent().unwrap_or(target)
}

/// The file at `target`, if there is one, open for writing.
fn existing(target: &Path) -> io::Result<Option<File>> {
    match File::options().write(true).open(target) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        file => file.map(Some),
    }
}

/// Whether a folder will not take a new file, or give up an old one, as when that one is mounted.
fn is_refusal(error: &io::Error) -> bool {
    use ErrorKind::*;
    matches!(error.kind(), PermissionDenied | ReadOnlyFilesystem | ResourceBusy)
}

/// Makes `new` the same as `old` in all but its contents, or fails.
fn take_after(new: &File, old: &File) -> io::Result<()> {
    let metadata = old.metadata()?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        if metadata.nlink() > 1 {
            return Err(io::Error::other("its other names would keep the old contents"));
        }
        // This comes first, since it clears the set-ID bits of the mode.
        fchown(new, Some(metadata.uid()), Some(metadata.gid()))?;
    }
    new.set_permissions(metadata.permissions())?;
    #[cfg(target_os = "linux")]
    if attributes(new) != attributes(old) {
        return Err(io::Error::other("its access list or other attributes would be lost"));
    }
    Ok(())
}

/// The extended attributes of a file, by name.
#[cfg(target_os = "linux")]
fn attributes(file: &File) -> std::collections::BTreeMap<Vec<u8>, Vec<u8>> {
    // Neither the list nor a value can be longer: see xattr(7).
    let (mut names, mut value) = (vec![0; 1 << 16], vec![0; 1 << 16]);
    let length = rustix::fs::flistxattr(file, &mut names[..]).unwrap_or(0);
    let read = |name: &[u8]| {
        let length = rustix::fs::fgetxattr(file, name, &mut value[..]).unwrap_or(0);
        (name.to_vec(), value[..length].to_vec())
    };
    names[..length].split(|&byte| byte == 0).filter(|name| !name.is_empty()).map(read).collect()
}
