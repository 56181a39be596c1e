pub fn draw(_: &serde_json::Value, _: &std::path::Path) -> serde_json::Value {
    todo!()
}
