//! The queries and answers of the routes for files and pictures.

use std::num::NonZeroUsize;

use gomoku_engine::Level;
use gomoku_records::{Encoding, ReadOptions};
use gomoku_rules::Size;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{
    archive::{Archived, Refused},
    import::ImportOptions,
};
use crate::{
    games::wire::{
        Ply,
        game::GameView,
        new_game::{AiLevel, AiRating, strength},
        start::BoardSize,
        summary::Summary,
    },
    http::{
        ApiError, ApiResult,
        bounded::{Bounded, digits},
        parse::{flag, text, word},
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
    /// The file's text encoding, such as `gbk` or `windows-1251`. It is guessed if left out.
    #[serde(default, deserialize_with = "text")]
    #[param(value_type = Option<String>)]
    encoding: Option<Encoding>,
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
    /// With `ai`: its rating, in place of a level.
    #[serde(default, deserialize_with = "digits")]
    #[param(inline)]
    ai_rating: Option<AiRating>,
    /// Lists the game. Otherwise only its id finds it.
    #[serde(default, deserialize_with = "flag")]
    public: Option<bool>,
}

impl ImportQuery {
    pub fn options(&self) -> ApiResult<ImportOptions> {
        let strength = strength(self.ai_level, self.ai_rating)?;
        if self.ai.is_none() && strength.is_some() {
            let field = if self.ai_level.is_some() { "ai_level" } else { "ai_rating" };
            return Err(ApiError::invalid(format!(
                "{field} needs a side; add ai=black or ai=white"
            )));
        }
        let mut read = read_options(self.rule, self.size, self.encoding);
        read.first = self.first.map(Into::into);
        read.game = self.game.and_then(|game| NonZeroUsize::new(game.get() as usize));
        let strength = strength.unwrap_or(Level::default().into());
        Ok(ImportOptions {
            read,
            ai: self.ai.map(|color| (color.into(), strength)),
            public: self.public.unwrap_or_default(),
        })
    }
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct ArchiveQuery {
    /// Overrides the file's rule. If neither gives one, it is freestyle.
    #[serde(default, deserialize_with = "word")]
    rule: Option<Rule>,
    /// Overrides the file's size. If neither gives one, it is 15.
    #[serde(default, deserialize_with = "digits")]
    #[param(inline)]
    size: Option<BoardSize>,
    /// The file's text encoding, such as `gbk` or `windows-1251`. It is guessed if left out.
    #[serde(default, deserialize_with = "text")]
    #[param(value_type = Option<String>)]
    encoding: Option<Encoding>,
    /// Lists the games for anyone. Otherwise they are listed to you alone.
    #[serde(default, deserialize_with = "flag")]
    pub public: Option<bool>,
}

impl ArchiveQuery {
    pub fn read_options(&self) -> ReadOptions {
        read_options(self.rule, self.size, self.encoding)
    }
}

fn read_options(
    rule: Option<Rule>,
    size: Option<BoardSize>,
    encoding: Option<Encoding>,
) -> ReadOptions {
    let mut read = ReadOptions::default();
    read.rule = rule.map(Into::into);
    read.size = size.and_then(|size| Size::new(size.get()).ok());
    read.encoding = encoding;
    read
}

#[derive(Serialize, ToSchema)]
#[schema(as = Archive)]
pub struct ArchiveView<'a> {
    /// In the file's order, each with its own `warnings`. Those that you had already are among them.
    games: Vec<Summary<'a>>,
    refused: Vec<RefusedView<'a>>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = RefusedGame)]
struct RefusedView<'a> {
    /// Its place in the file, from 1.
    game: usize,
    /// What is wrong with it.
    detail: &'a str,
}

impl<'a> ArchiveView<'a> {
    pub fn of(archived: &'a Archived) -> Self {
        let games = archived.games.iter().map(|(game, warnings)| {
            let mut view = GameView::of(game);
            view.warnings.extend(warnings.iter().map(String::as_str));
            Summary::new(game, view)
        });
        let refused = archived
            .refused
            .iter()
            .map(|Refused { game, detail }| RefusedView { game: *game, detail });
        Self { games: games.collect(), refused: refused.collect() }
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
