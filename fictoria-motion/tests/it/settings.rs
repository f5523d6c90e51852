use fictoria_motion::Settings;

#[test]
fn a_file_overrides_only_what_it_names() {
    let mut expected = Settings::default();
    expected.recovery.stuck_ticks = 77;
    let read = serde_json::from_str::<Settings>;
    let file = r#"{ "recovery": { "stuckTicks": 77 } }"#;
    assert_eq!(read(file).unwrap(), expected);
    assert!(read(&file.replace("Ticks", "Tick")).is_err());
}
