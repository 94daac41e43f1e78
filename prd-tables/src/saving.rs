//! Serde: a `Chance` is its ppm, and a `Prd` is `{ppm, misses}`.

use core::fmt;

use serde::de::{Error, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::step::MILLION;
use crate::{Chance, Prd};

impl Serialize for Chance {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(self.ppm)
    }
}

impl<'de> Deserialize<'de> for Chance {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let ppm = Field { name: "ppm", most: MILLION };
        deserializer.deserialize_u32(ppm).map(Self::from_ppm)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Prd", expecting = "a counter with `ppm` and `misses`")]
struct Saved {
    ppm: Chance,
    #[serde(deserialize_with = "misses")]
    misses: u32,
}

fn misses<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    deserializer.deserialize_u32(Field { name: "misses", most: u32::MAX })
}

impl Serialize for Prd {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (ppm, misses) = (self.chance(), self.misses());
        Saved { ppm, misses }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Prd {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Saved { ppm, misses } = Saved::deserialize(deserializer)?;
        Self::restore(ppm, misses).ok_or_else(|| {
            let most = ppm.guaranteed_by().map_or(0, |attempt| attempt - 1);
            D::Error::custom(format_args!(
                "`misses` is {misses}, but a counter at {ppm} holds at most {most}"
            ))
        })
    }
}

/// Reads a `u32`, naming the field in every error.
struct Field {
    name: &'static str,
    most: u32,
}

impl Visitor<'_> for Field {
    type Value = u32;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`, a whole number from 0 to {}", self.name, self.most)
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<u32, E> {
        match u32::try_from(value) {
            Ok(value) if value <= self.most => Ok(value),
            _ => Err(E::invalid_value(Unexpected::Unsigned(value), &self)),
        }
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<u32, E> {
        match u64::try_from(value) {
            Ok(value) => self.visit_u64(value),
            Err(_) => Err(E::invalid_value(Unexpected::Signed(value), &self)),
        }
    }
}
