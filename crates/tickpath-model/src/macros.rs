//! Macros for the tables of a level.

/// Public, chainable setters. Each makes the change after its `=>`, and returns `self`.
macro_rules! setters {
    ($($(#[$doc:meta])* fn $name:ident($self:ident $(, $argument:ident: $kind:ty)*) => $change:expr;)*) => {$(
        $(#[$doc])*
        #[must_use]
        pub fn $name(mut $self $(, $argument: $kind)*) -> Self {
            $change;
            $self
        }
    )*};
}

/// The names of those of a table's optional keys that are set.
macro_rules! given {
    ($table:ident: $($key:ident),*) => {
        [$($table.$key.is_some().then_some(stringify!($key))),*].into_iter().flatten()
    };
}

/// Copies into a table those of the optional keys that another sets.
macro_rules! take_given {
    ($table:ident from $other:ident: $($key:ident),*) => {
        $($table.$key = $other.$key.clone().or($table.$key.take());)*
    };
}

/// Reads a type that has several spellings from a generic value, so that a mistake gets that type's own message.
macro_rules! deserialize_from_value {
    ($($name:ty),*) => {$(
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Self::from_value(serde_json::Value::deserialize(deserializer)?).map_err(serde::de::Error::custom)
            }
        }
    )*};
}
