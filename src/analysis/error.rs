use crate::{
    games,
    http::{ApiError, code},
    shares::workers,
};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the position is already decided; give one in which play can go on")]
    Decided,
    #[error(transparent)]
    Games(#[from] games::Error),
    #[error(transparent)]
    Workers(#[from] workers::Error),
}

impl From<Error> for ApiError {
    fn from(error: Error) -> Self {
        let code = match error {
            Error::Decided => code::INVALID_REQUEST,
            Error::Games(error) => return error.into(),
            Error::Workers(error) => return error.into(),
        };
        Self::new(code, error)
    }
}
