//! What all the settings structs share.

use core::fmt::{self, Write};

/// A setting is outside its range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{}` must be from {min} to {max}", CamelCase(field))]
#[non_exhaustive]
pub struct SettingsError {
    /// The field's name in Rust. The message spells it as it is when serialized.
    pub field: &'static str,
    /// Its least value, as text so that reporting it needs no float formatter.
    pub min: &'static str,
    /// Its greatest value.
    pub max: &'static str,
}

struct CamelCase<'a>(&'a str);

impl fmt::Display for CamelCase<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut capital = false;
        for letter in self.0.chars() {
            if letter != '_' {
                f.write_char(if capital {
                    letter.to_ascii_uppercase()
                } else {
                    letter
                })?;
            }
            capital = letter == '_';
        }
        Ok(())
    }
}

/// Declares a settings struct, so that each default and range is written once and serves the
/// docs, `Default`, `validate` and the JSON schema alike.
macro_rules! settings {
    (
        $(#[$doc:meta])*
        $name:ident {
            $($(#[$field_doc:meta])* $field:ident: $type:ty = $default:literal $(, $min:literal..=$max:literal)?;)*
        }
        $(parts { $($(#[$part_doc:meta])* $part:ident: $part_type:ty;)* })?
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(feature = "serde", serde(default, deny_unknown_fields, rename_all = "camelCase"))]
        #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
        #[non_exhaustive]
        pub struct $name {
            $(
                $(#[$field_doc])*
                #[cfg_attr(doc, doc = concat!("\n\nDefault: ", $default, $(". From ", $min, " to ", $max,)? "."))]
                $(#[cfg_attr(feature = "schemars", schemars(range(min = $min, max = $max)))])?
                pub $field: $type,
            )*
            $($($(#[$part_doc])* pub $part: $part_type,)*)?
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* $($($part: Default::default(),)*)? }
            }
        }

        impl $name {
            /// Checks every setting against its range. Values outside it never cause a panic, but
            /// give poor judgements.
            ///
            /// # Errors
            /// Names the first setting that is out of range.
            pub fn validate(&self) -> Result<(), $crate::SettingsError> {
                $($(if !(f64::from($min)..=f64::from($max)).contains(&f64::from(self.$field)) {
                    return Err($crate::SettingsError {
                        field: stringify!($field),
                        min: stringify!($min),
                        max: stringify!($max),
                    });
                })?)*
                $($(self.$part.validate()?;)*)?
                Ok(())
            }
        }
    };
}

pub(crate) use settings;
