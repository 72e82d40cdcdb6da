//! Gives an enum its names once, for text, for JSON and for parsing.

/// `ALL`, `name`, `Display`, `FromStr` and the traits of serde and ts-rs.
macro_rules! names {
    ($kind:ident: $($(#[$only:meta])? $variant:ident $name:literal),+) => {
        impl $kind {
            /// Every value.
            pub const ALL: &[$kind] = &[$($(#[$only])? $kind::$variant),+];
        }
        names!(@without_list $kind: $($(#[$only])? $variant $name),+);
    };
    (@without_list $kind:ident: $($(#[$only:meta])? $variant:ident $name:literal),+) => {
        impl $kind {
            /// What it displays as, and parses from.
            pub fn name(self) -> &'static str {
                match self { $($(#[$only])? $kind::$variant => $name),+ }
            }
        }

        impl std::fmt::Display for $kind {
            fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                formatter.pad(self.name())
            }
        }

        impl std::str::FromStr for $kind {
            type Err = crate::error::Error;

            fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
                let names = Vec::from_iter($kind::ALL.iter().map(|value| value.name()));
                let plain = |text: &str| text.to_lowercase().replace(['-', '_', ' '], "");
                let place = names.iter().position(|name| plain(name) == plain(text));
                place.map(|place| $kind::ALL[place]).ok_or_else(|| {
                    let (text, names) = (text.escape_debug(), names.join(", "));
                    crate::error::Error::invalid(format!("'{text}' is unknown; choose from {names}"))
                })
            }
        }

        #[cfg(feature = "typescript")]
        impl ts_rs::TS for $kind {
            type WithoutGenerics = Self;
            type OptionInnerType = Self;

            fn name(_: &ts_rs::Config) -> String {
                Vec::from_iter($kind::ALL.iter().map(|value| format!("\"{value}\""))).join(" | ")
            }

            fn inline(config: &ts_rs::Config) -> String {
                <Self as ts_rs::TS>::name(config)
            }
        }

        crate::names::deserialise_by_parsing!($kind);

        impl serde::Serialize for $kind {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
                serializer.serialize_str(self.name())
            }
        }
    };
}

/// Reads a value from a string, as it parses.
macro_rules! deserialise_by_parsing {
    ($kind:ident) => {
        impl<'de> serde::Deserialize<'de> for $kind {
            fn deserialize<D: serde::Deserializer<'de>>(
                from: D,
            ) -> std::result::Result<Self, D::Error> {
                String::deserialize(from)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}

pub(crate) use {deserialise_by_parsing, names};
