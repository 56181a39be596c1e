//! The thread that writes the copy. It keeps its own time, so the last edit is kept even if no frame follows it.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::folder::Folder;
use crate::document::{Problem, save_atomically};

/// Between two writes, and so the most work that a kill can cost.
const PAUSE: Duration = Duration::from_millis(500);

/// Makes the copy's contents, which takes too long for the editor's thread.
pub type Contents = Box<dyn Fn() -> Result<Vec<u8>, Problem> + Send>;

pub enum Request {
    Keep(Contents),
    /// From now on the copy is the one in this folder.
    Adopt(Folder),
    Remove,
}

pub struct Copier {
    /// Both are taken when it is dropped.
    requests: Option<Sender<Request>>,
    thread: Option<JoinHandle<()>>,
    outcomes: Receiver<Option<Problem>>,
    failure: Option<Problem>,
}

impl Copier {
    pub fn start(root: PathBuf, context: &egui::Context) -> Self {
        let ((requests, inbox), (outbox, outcomes), context) = (channel(), channel(), context.clone());
        let thread = std::thread::spawn(move || {
            let mut reported = None;
            serve(&root, &inbox, |failure| {
                if std::mem::replace(&mut reported, failure.clone()) != failure {
                    _ = outbox.send(failure);
                    context.request_repaint();
                }
            });
        });
        Self { requests: Some(requests), thread: Some(thread), outcomes, failure: None }
    }

    pub fn request(&self, request: Request) {
        _ = self.requests.as_ref().map(|requests| requests.send(request));
    }

    /// Why the copy is out of date. Writing is tried again until it works.
    pub fn failure(&mut self) -> Option<&Problem> {
        self.outcomes.try_iter().for_each(|failure| self.failure = failure);
        self.failure.as_ref()
    }
}

/// So that what was asked for is there for the next editor, also after a panic.
impl Drop for Copier {
    fn drop(&mut self) {
        self.requests = None;
        _ = self.thread.take().map(JoinHandle::join);
    }
}

fn serve(root: &Path, inbox: &Receiver<Request>, mut report: impl FnMut(Option<Problem>)) {
    let (mut folder, mut wanted, mut due) = (None::<Folder>, None::<Contents>, Instant::now());
    loop {
        let wait =
            if wanted.is_some() { due.saturating_duration_since(Instant::now()) } else { Duration::MAX };
        match inbox.recv_timeout(wait) {
            Ok(Request::Keep(contents)) => wanted = Some(contents),
            Ok(Request::Adopt(other)) => folder.replace(other).into_iter().for_each(Folder::remove),
            Ok(Request::Remove) => {
                wanted = None;
                folder.take().into_iter().for_each(Folder::remove);
                report(None);
            }
            Err(reason) => {
                let failure = wanted.as_ref().and_then(|contents| write(root, &mut folder, contents).err());
                (wanted, due) = (wanted.filter(|_| failure.is_some()), Instant::now() + PAUSE);
                report(failure);
                if reason == RecvTimeoutError::Disconnected {
                    return;
                }
            }
        }
    }
}

fn write(root: &Path, folder: &mut Option<Folder>, contents: &Contents) -> Result<(), Problem> {
    let own = folder.take().map_or_else(|| Folder::new_in(root), Ok)?;
    save_atomically(folder.insert(own).work().path(), &contents()?)
}
