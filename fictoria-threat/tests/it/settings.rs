use fictoria_threat::{SurvivalSettings, TargetSettings};

#[test]
fn defaults_are_valid_and_an_error_names_the_setting() {
    assert_eq!(TargetSettings::default().validate(), Ok(()));
    let mut settings = SurvivalSettings::default();
    assert_eq!(settings.validate(), Ok(()));
    settings.cycle.peak_share = f64::NAN;
    assert_eq!(
        settings.validate().unwrap_err().to_string(),
        "`peakShare` must be from 0 to 1"
    );
}

#[cfg(feature = "serde")]
#[test]
fn a_file_overrides_only_what_it_names() {
    let mut expected = SurvivalSettings::default();
    expected.cycle.min_period = 50;
    let read = serde_json::from_str::<SurvivalSettings>;
    assert_eq!(
        read(r#"{ "cycle": { "minPeriod": 50 } }"#).unwrap(),
        expected
    );
    assert!(read(r#"{ "cycle": { "minPeriods": 50 } }"#).is_err());
}

#[cfg(feature = "schemars")]
#[test]
fn the_schema_gives_meaning_range_and_default() {
    let schema = schemars::schema_for!(SurvivalSettings);
    let expected = serde_json::json!({
        "description": "Damage within this many ticks counts toward a burst.",
        "type": "integer", "format": "uint32", "minimum": 1, "maximum": 200, "default": 10,
    });
    assert_eq!(schema.pointer("/properties/burstTicks"), Some(&expected));
}
