use std::borrow::Cow;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use include_dir::{Dir, include_dir};

use super::{Problem, free_path, host_of, likely_meant, real_folder, safe_stem, save_atomically, text};

static PRESETS: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/presets");

/// Starts the path of a built-in file, in text that lies in no folder.
const BUILTIN: &str = "builtin:";
const LFS_POINTER: &[u8] = b"version https://git-lfs.github.com/spec/";

/// Where a look, model or texture is read from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    File(PathBuf),
    /// A path inside the `presets` folder that is embedded in the program.
    Builtin(String),
    /// An image inside a model's file.
    Embedded(Arc<EmbeddedFile>),
    /// A path that a look names on another computer than its own. It is saved back, and never looked at.
    Remote(PathBuf),
}

#[derive(PartialEq, Eq)]
pub struct EmbeddedFile {
    /// Where a copy of it goes, from the document that needs one.
    path: String,
    bytes: Vec<u8>,
}

/// Without the bytes, which would be read for every lookup. `Arc` skips them too when it compares a file with itself.
impl Hash for EmbeddedFile {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.path, self.bytes.len()).hash(state);
    }
}

impl fmt::Debug for EmbeddedFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.fmt(f)
    }
}

impl Source {
    /// The folder, beside a document, for copies of a model's images.
    pub const TEXTURE_FOLDER: &str = "textures";

    pub fn embedded(name: &str, extension: &str, bytes: Vec<u8>) -> Self {
        let path = format!("{}/{}.{extension}", Self::TEXTURE_FOLDER, safe_stem(name, "image"));
        Self::Embedded(Arc::new(EmbeddedFile { path, bytes }))
    }

    /// The embedded files directly inside `folder`, which is `""` for the top.
    pub fn builtins(folder: &str) -> impl Iterator<Item = Self> {
        let dir = if folder.is_empty() { Some(&PRESETS) } else { PRESETS.get_dir(folder) };
        dir.into_iter().flat_map(Dir::files).map(|file| Self::Builtin(file.path().to_string_lossy().into()))
    }

    pub fn path(&self) -> &Path {
        match self {
            Self::File(path) | Self::Remote(path) => path,
            Self::Builtin(path) => Path::new(path),
            Self::Embedded(file) => Path::new(&file.path),
        }
    }

    pub fn file_name(&self) -> Cow<'_, str> {
        self.path().file_name().unwrap_or_default().to_string_lossy()
    }

    /// Whether this is the file at `path`, however either path is written.
    pub fn is_file_at(&self, path: &Path) -> bool {
        matches!(self, Self::File(own) if own.canonicalize().is_ok_and(|own| path.canonicalize().ok() == Some(own)))
    }

    pub fn modified(&self) -> Option<SystemTime> {
        match self {
            Self::File(path) => path.metadata().ok()?.modified().ok(),
            Self::Builtin(_) | Self::Embedded(_) | Self::Remote(_) => None,
        }
    }

    /// The file that a path written inside this one refers to, with either kind of slash.
    pub fn resolve(&self, written: &str) -> Self {
        let written = written.replace('\\', "/");
        if let Some(builtin) = written.strip_prefix(BUILTIN) {
            return Self::Builtin(builtin.into());
        }
        let Self::File(path) = self else { return Self::Builtin(written) };
        if host_of(Path::new(&written)).is_some() {
            return Self::File(written.into());
        }
        let mut resolved = real_folder(path);
        for component in Path::new(&written).components() {
            match component {
                Component::CurDir => {}
                Component::ParentDir => _ = resolved.pop(),
                other => resolved.push(other),
            }
        }
        Self::File(resolved)
    }

    /// This file as `document` can refer to it from anywhere. A built-in or embedded one is copied beside that.
    pub fn kept_for(&self, document: &Path) -> Result<Self, Problem> {
        match self {
            Self::File(path) => Ok(Self::File(
                dunce::canonicalize(path).unwrap_or_else(|_| real_folder(path).join(&*self.file_name())),
            )),
            Self::Remote(_) => Ok(self.clone()),
            Self::Builtin(_) | Self::Embedded(_) => {
                let bytes = self.read_bytes(u64::MAX)?;
                let wanted = Self::File(document.to_owned()).resolve(&self.path().to_string_lossy());
                let copy = free_path(wanted.path(), &bytes);
                if !copy.exists() {
                    save_atomically(&copy, &bytes)?;
                }
                Ok(Self::File(copy))
            }
        }
    }

    /// How text that lies in no folder, such as the clipboard's, writes this file's path.
    pub fn absolute(&self) -> String {
        match self {
            Self::Builtin(path) => format!("{BUILTIN}{path}"),
            _ => self.path().to_string_lossy().replace('\\', "/"),
        }
    }

    /// How `document` should write this file's path: the inverse of [`Self::resolve`].
    pub fn relative_to(&self, document: &Path) -> String {
        let relative = pathdiff::diff_paths(self.path(), real_folder(document))
            .filter(|_| !matches!(self, Self::Remote(_)));
        relative.as_deref().unwrap_or(self.path()).to_string_lossy().replace('\\', "/")
    }

    pub fn read_bytes(&self, most_mib: u64) -> Result<Cow<'static, [u8]>, Problem> {
        let unreadable = |error: std::io::Error| match error.kind() {
            std::io::ErrorKind::NotFound => self.not_found(),
            _ => self.problem(format!("cannot be read: {error}")),
        };
        match self {
            Self::Builtin(path) => PRESETS
                .get_file(path)
                .map(|file| Cow::Borrowed(file.contents()))
                .ok_or_else(|| self.problem("file not found")),
            Self::Embedded(file) => Ok(Cow::Owned(file.bytes.clone())),
            Self::Remote(_) => {
                Err(self
                    .problem("is on another computer, which a look cannot reach; copy it beside the look"))
            }
            Self::File(path) => {
                let metadata = path.metadata().map_err(unreadable)?;
                if !metadata.is_file() {
                    return Err(self.problem("is not a file"));
                }
                if metadata.len().div_ceil(1 << 20) > most_mib {
                    return Err(self.problem(format!("is larger than the limit of {most_mib} MiB")));
                }
                let bytes = std::fs::read(path).map_err(unreadable)?;
                self.refuse_pointer(&bytes).map(|()| Cow::Owned(bytes))
            }
        }
    }

    /// With the file beside it that was likely meant.
    pub fn not_found(&self) -> Problem {
        if self.path().to_string_lossy().contains(char::is_control) {
            return self.problem("file not found; write a path with forward slashes");
        }
        let entries = self.path().parent().and_then(|folder| Path::new(".").join(folder).read_dir().ok());
        let names: Vec<_> = entries.into_iter().flatten().flatten().map(|entry| entry.file_name()).collect();
        let (typed, names) = (self.file_name(), names.iter().filter_map(|name| name.to_str()));
        // An ending that both have would make any two short names alike.
        fn stem(name: &str) -> &str {
            name.split('.').next().unwrap_or(name)
        }
        let meant =
            likely_meant(&typed, names.filter(|name| likely_meant(stem(&typed), [stem(name)]).is_some()));
        let hint = meant.map(|name| format!("; did you mean {name:?}?")).unwrap_or_default();
        self.problem(format!("file not found{hint}"))
    }

    /// Fails if the file only stands for one that Git LFS has not fetched.
    pub fn refuse_pointer_file(&self) -> Result<(), Problem> {
        let mut start = [0; LFS_POINTER.len()];
        _ = std::fs::File::open(self.path())
            .and_then(|mut file| std::io::Read::read_exact(&mut file, &mut start));
        self.refuse_pointer(&start)
    }

    fn refuse_pointer(&self, start: &[u8]) -> Result<(), Problem> {
        match start.starts_with(LFS_POINTER) {
            true => Err(self.problem("is a Git LFS pointer, not the file itself; run `git lfs pull`")),
            false => Ok(()),
        }
    }

    pub fn read_text(&self, most_mib: u64) -> Result<String, Problem> {
        text::decode(&self.read_bytes(most_mib)?).map_err(|problem| problem.in_file(self))
    }

    pub fn problem(&self, message: impl fmt::Display) -> Problem {
        Problem::new(message).in_file(self)
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) | Self::Remote(path) => path.display().fmt(f),
            Self::Builtin(path) => write!(f, "built-in {path}"),
            Self::Embedded(_) => write!(f, "the model's {}", self.file_name()),
        }
    }
}
