def test_a_build_tells_how_far_the_seeds_reached_and_what_to_do(here, call):
    with (here / "seeds.csv").open("a") as seeds:
        seeds.write("bullish,0.8\n")
    printed = call("build --seeds seeds.csv --only German --out mine")
    size = call("languages de --lexicons mine").splitlines()[1].split("\t")[2]
    assert f"German: {size} entries, from 4 of 5 seeds; none from bullish\n" in printed
    assert "--sources open" in printed
    assert "English" not in printed + call("languages de --lexicons mine")
