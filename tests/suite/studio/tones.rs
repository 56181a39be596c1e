use celgraph::value::{Blending, Color, Ramp, Stop};

fn stops(ramp: &Ramp) -> Vec<(f32, String)> {
    ramp.stops().iter().map(|stop| (stop.position, stop.color.hex())).collect()
}

fn bands(count: usize) -> Ramp {
    let stop = |index| Stop {
        position: index as f32 / 100.0,
        color: Color::Hex([index as u8; 4]),
        blending: Blending::Hard,
    };
    Ramp::new((0..count).map(stop).collect()).unwrap()
}

#[test]
fn a_stroke_gives_its_flat_tones_darkest_first_without_lines_or_grain() {
    let (light, shade, deep) = ([0xff, 0xd9, 0xb0], [0xc0, 0x70, 0x80], [0x30, 0x30, 0x60]);
    let grain = |color: [u8; 3], count: usize| {
        (0..count)
            .map(move |index| color.map(|channel| channel.saturating_add_signed([0, 2, 0, -2][index % 4])))
    };
    let (line, blur) = ([[0; 3]; 3], [[0xe0, 0xa4, 0x98]]);
    let stroke = grain(light, 30)
        .chain(blur)
        .chain(grain(shade, 30))
        .chain(line)
        .chain(grain(deep, 20))
        .chain(grain(light, 20));
    let ramp = Ramp::of_tones(&stroke.collect::<Vec<_>>()).unwrap();
    assert_eq!(stops(&ramp), [(0.0, "#303060".into()), (0.2, "#c07080".into()), (0.5, "#ffd9b0".into())]);
    assert!(ramp.stops().iter().all(|stop| stop.blending == Blending::Hard));

    assert_eq!(Ramp::of_tones(&[]), None);
    let gradient: Vec<[u8; 3]> = (0..=255).map(|grey| [grey; 3]).collect();
    assert!((2..=8).contains(&Ramp::of_tones(&gradient).unwrap().stops().len()));
}

#[test]
fn fitted_stops_part_the_values_with_the_least_variance() {
    let positions = |count: usize, values: &[f32], expected: &[f32]| {
        let fitted = bands(count).fitted_to(values).unwrap();
        let is_near = |(stop, expected): (&Stop, &f32)| (stop.position - expected).abs() < 0.01;
        assert!(fitted.stops().iter().zip(expected).all(is_near), "{fitted:?}");
        assert!(
            fitted
                .stops()
                .iter()
                .map(|stop| stop.color)
                .eq(bands(count).stops().iter().map(|stop| stop.color))
        );
    };
    // Even values part evenly, and clusters in the middle of their gaps.
    positions(4, &(0..=1000).map(|step| step as f32 / 1000.0).collect::<Vec<_>>(), &[0.0, 0.25, 0.5, 0.75]);
    let clusters = [vec![-0.8; 500], vec![0.2; 20], vec![0.6; 90]].concat();
    positions(3, &clusters, &[-1.0, -0.3, 0.4]);
    positions(3, &[&clusters[..], &[f32::NAN, f32::INFINITY]].concat(), &[-1.0, -0.3, 0.4]);
    for values in [&[][..], &[0.5; 9], &[0.1, 0.9], &[f32::NAN]] {
        assert_eq!(bands(3).fitted_to(values), None);
    }
}
