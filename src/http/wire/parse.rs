//! Deserialisers that forgive what does not matter, and name what would be accepted.

use std::{fmt, marker::PhantomData, str::FromStr};

use serde::{
    Deserialize, Deserializer,
    de::{
        DeserializeOwned, Error, IntoDeserializer, MapAccess, Visitor, value::MapAccessDeserializer,
    },
};
use serde_json::{Number, Value};

/// A struct read only from an object. Serde alone would fill its fields from an array too.
pub struct Object<T>(pub T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Object<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Fields<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for Fields<T> {
            type Value = T;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a JSON object")
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
                T::deserialize(MapAccessDeserializer::new(map))
            }
        }
        deserializer.deserialize_map(Fields(PhantomData)).map(Self)
    }
}

pub fn object<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    Ok(Option::deserialize(deserializer)?.map(|Object(value)| value))
}

/// An enum value in any letter case, with any spaces around it.
pub fn word<'de, D: Deserializer<'de>, T: DeserializeOwned>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    let text = Option::<String>::deserialize(deserializer)?;
    text.map(|text| T::deserialize(text.trim().to_lowercase().into_deserializer())).transpose()
}

/// A string that its type parses.
pub fn text<'de, D, T>(deserializer: D) -> Result<Option<T>, D::Error>
where
    D: Deserializer<'de>,
    T: FromStr<Err: fmt::Display>,
{
    Option::<String>::deserialize(deserializer)?
        .map(|text| text.parse().map_err(D::Error::custom))
        .transpose()
}

/// A JSON number that is whole and within `MIN..=MAX`.
pub fn number<'de, const MIN: u64, const MAX: u64, D, T>(
    deserializer: D,
) -> Result<Option<T>, D::Error>
where
    D: Deserializer<'de>,
    T: TryFrom<u64>,
{
    let value = Option::<Value>::deserialize(deserializer)?;
    value
        .map(|value| within::<MIN, MAX, _, _>(value.as_number().and_then(whole), &value))
        .transpose()
}

/// The same, in a query string.
pub fn digits<'de, const MIN: u64, const MAX: u64, D, T>(
    deserializer: D,
) -> Result<Option<T>, D::Error>
where
    D: Deserializer<'de>,
    T: TryFrom<u64>,
{
    let text = String::deserialize(deserializer)?;
    within::<MIN, MAX, _, _>(text.trim().parse().ok(), &format_args!("{text:?}")).map(Some)
}

/// `true` or `false` in a query string, in any letter case.
pub fn flag<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<bool>, D::Error> {
    let text = String::deserialize(deserializer)?;
    text.trim()
        .to_lowercase()
        .parse()
        .map(Some)
        .map_err(|_| D::Error::custom(format!("{text:?} is neither true nor false")))
}

/// Some languages write 8 as `8.0`.
pub fn whole(number: &Number) -> Option<u64> {
    number.as_u64().or_else(|| number.to_string().strip_suffix(".0")?.parse().ok())
}

fn within<const MIN: u64, const MAX: u64, T: TryFrom<u64>, E: Error>(
    number: Option<u64>,
    shown: &dyn fmt::Display,
) -> Result<T, E> {
    let fitting = number
        .filter(|number| (MIN..=MAX).contains(number))
        .and_then(|number| number.try_into().ok());
    fitting.ok_or_else(|| E::custom(format!("{shown} is not a whole number from {MIN} to {MAX}")))
}
