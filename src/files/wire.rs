//! The queries of the routes for files and pictures.

use std::num::NonZeroUsize;

use gomoku_engine::Level;
use gomoku_records::ReadOptions;
use gomoku_rules::Size;
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use super::import::ImportOptions;
use crate::{
    games::wire::{Ply, new_game::AiLevel, start::BoardSize},
    http::{
        ApiError, ApiResult,
        bounded::{Bounded, digits},
        parse::{flag, word},
        words::{Color, Rule},
    },
};

type GameNumber = Bounded<u32, 1, 10_000_000>;

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct ImportQuery {
    /// Overrides the file's rule. If neither gives one, it is freestyle.
    #[serde(default, deserialize_with = "word")]
    rule: Option<Rule>,
    /// Overrides the file's size. If neither gives one, it is 15.
    #[serde(default, deserialize_with = "digits")]
    #[param(inline)]
    size: Option<BoardSize>,
    /// Who opens a list of moves, or is to move in a file of stones alone.
    #[serde(default, deserialize_with = "word")]
    first: Option<Color>,
    /// Which game to read from a file of several, counted from 1.
    #[serde(default, deserialize_with = "digits")]
    #[param(inline)]
    game: Option<GameNumber>,
    /// The side that the AI takes, to play an unfinished game on.
    #[serde(default, deserialize_with = "word")]
    ai: Option<Color>,
    /// With `ai`: its level, 3 if left out.
    #[serde(default, deserialize_with = "digits")]
    #[param(inline)]
    ai_level: Option<AiLevel>,
    /// Lists the game. Otherwise only its id finds it.
    #[serde(default, deserialize_with = "flag")]
    public: Option<bool>,
}

impl ImportQuery {
    pub fn options(&self) -> ApiResult<ImportOptions> {
        if self.ai.is_none() && self.ai_level.is_some() {
            return Err(ApiError::invalid("ai_level needs a side; add ai=black or ai=white"));
        }
        let mut read = ReadOptions::default();
        read.rule = self.rule.map(Into::into);
        read.size = self.size.and_then(|size| Size::new(size.get()).ok());
        read.first = self.first.map(Into::into);
        read.game = self.game.and_then(|game| NonZeroUsize::new(game.get() as usize));
        let level = self.ai_level.and_then(|level| Level::new(level.get())).unwrap_or_default();
        Ok(ImportOptions {
            read,
            ai: self.ai.map(|color| (color.into(), level)),
            public: self.public.unwrap_or_default(),
        })
    }
}

// Some generated clients read bytes only from `application/octet-stream`, so pictures list that too.
/// The bytes of a file.
#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
#[expect(dead_code, reason = "it only describes bodies")]
pub struct File(Vec<u8>);

#[derive(Clone, Copy, Default, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum FileFormat {
    #[default]
    Sgf,
    Psq,
    Moves,
    Grid,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct ExportQuery {
    /// SGF if left out.
    #[serde(default, deserialize_with = "word")]
    #[param(inline)]
    pub format: Option<FileFormat>,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct PictureQuery {
    /// Shows the board as it stood after this many moves.
    #[serde(default, deserialize_with = "digits")]
    #[param(inline)]
    pub ply: Option<Ply>,
    /// Shows each move's number on its stone.
    #[serde(default, deserialize_with = "flag")]
    pub numbers: Option<bool>,
}
