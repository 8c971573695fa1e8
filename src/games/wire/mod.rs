//! The JSON and text that clients send and receive. Only these types fix its names and shapes.

pub mod arrangement;
pub mod commands;
pub mod game;
pub mod new_game;
pub mod opening;
pub mod parts;
pub mod queries;
pub mod start;
pub mod summary;
pub mod text;
pub mod words;

use bytes::Bytes;
use game::GameView;
use gomoku_rules::Size;
use summary::Summary;

use super::{Snapshot, View};
use crate::{http::bounded::Bounded, players::PlayerId};

const MAX_PLIES: u64 = Size::MAX.area() as u64;

/// A number of moves from the start of a game.
pub type Ply = Bounded<u16, 0, MAX_PLIES>;

/// The game as it stands, for `viewer`. What anyone may see is rendered once for all.
pub fn json(game: &Snapshot, view: View, viewer: Option<PlayerId>) -> Bytes {
    let render = |whole: GameView<'_>| {
        let mut json = Vec::new();
        let written = match view {
            View::Full => {
                json.reserve(game.json_capacity());
                serde_json::to_writer(&mut json, &whole)
            }
            View::Summary => serde_json::to_writer(&mut json, &Summary::new(game, whole)),
        };
        written.expect("a game has no fallible field");
        json.into()
    };
    if game.reveals_rematch_to(viewer) {
        return render(GameView::of(game).with_rematch_of(game));
    }
    game.rendered(view).get_or_init(|| render(GameView::of(game))).clone()
}
