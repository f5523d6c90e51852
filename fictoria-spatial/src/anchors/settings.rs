//! How anchors are formed.

/// How watchers are merged into scans.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "serde",
    serde(default, deny_unknown_fields, rename_all = "camelCase")
)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct AnchorSettings {
    /// The side, in blocks, of the cubes whose watchers share one scan.
    #[cfg_attr(feature = "schemars", schemars(range(min = 1, max = 1024)))]
    pub cell_size: f64,
    /// The most scans in one pass. Any others take turns in later passes.
    #[cfg_attr(feature = "schemars", schemars(range(min = 1, max = 1024)))]
    pub max_anchors: u32,
    /// Scans are joined for as long as one of this radius, in blocks, serves all their watchers.
    #[cfg_attr(feature = "schemars", schemars(range(min = 1, max = 1024)))]
    pub scan_radius: f64,
}

impl Default for AnchorSettings {
    fn default() -> Self {
        Self {
            cell_size: 32.0,
            max_anchors: 24,
            scan_radius: 96.0,
        }
    }
}

impl AnchorSettings {
    /// Checks that each setting is from 1 to 1024.
    ///
    /// # Errors
    /// Names the first setting that is not.
    pub fn validate(&self) -> Result<(), SettingsError> {
        let values = [
            ("cellSize", self.cell_size),
            ("maxAnchors", f64::from(self.max_anchors)),
            ("scanRadius", self.scan_radius),
        ];
        match values
            .into_iter()
            .find(|(_, value)| !(1.0..=1024.0).contains(value))
        {
            Some((field, _)) => Err(SettingsError { field }),
            None => Ok(()),
        }
    }
}

/// A setting is out of range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{field}` must be from 1 to 1024")]
#[non_exhaustive]
pub struct SettingsError {
    /// The setting, spelled as it is when serialized.
    pub field: &'static str,
}
