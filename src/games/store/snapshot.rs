use std::{
    ops::Deref,
    sync::{Arc, OnceLock},
};

use bytes::Bytes;

use super::document;
use crate::{digest::Digest, games::Game};

/// One version of a game, with what is costly to make of it. Every request and stream that meets
/// that version shares it.
#[derive(Debug)]
pub struct Snapshot {
    game: Game,
    pub(super) document: String,
    digest: OnceLock<Digest>,
    rendered: [OnceLock<Bytes>; 2],
}

/// How much of a game an answer has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum View {
    Full,
    Summary,
}

impl Snapshot {
    pub fn new(game: Game) -> Arc<Self> {
        Self::with_document(document::encode(&game), game)
    }

    pub(super) fn with_document(document: String, game: Game) -> Arc<Self> {
        Arc::new(Self { game, document, digest: OnceLock::new(), rendered: Default::default() })
    }

    /// The game as anyone is answered with it, once someone has been.
    pub const fn rendered(&self, view: View) -> &OnceLock<Bytes> {
        &self.rendered[view as usize]
    }

    /// Tells it from every other state of the game, even one with the same version, as there can be
    /// after a backup is restored.
    pub fn fingerprint(&self) -> &str {
        let digest = || {
            // Renaming, registering or erasing a player changes how the game reads, and not its document.
            let seats =
                self.holders.each_ref().map(|holder| (holder.label(), holder.is_registered()));
            let maker = self.created_by.as_ref().map(|maker| maker.name.as_str());
            let players = format!("{seats:?} {maker:?}");
            Digest::of([env!("CARGO_PKG_VERSION"), &self.document, &players].map(str::as_bytes))
        };
        self.digest.get_or_init(digest).short()
    }

    /// About the most that its JSON takes.
    pub fn json_capacity(&self) -> usize {
        let position = self.play.position();
        let setup = &position.start().setup;
        // Only a composed position can have many forbidden points.
        let composed = 50 * (setup.black.len() + setup.white.len());
        1_700 + position.size().area() + 82 * position.moves().len() + composed
    }
}

impl Deref for Snapshot {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.game
    }
}
