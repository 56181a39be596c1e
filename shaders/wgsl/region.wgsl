// For a look with a `painted_id` node.

fn painted_region(context: Context) -> f32 {
    return look_region(context).id;
}
