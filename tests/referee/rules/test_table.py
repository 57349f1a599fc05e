"""The table of the rules."""

from labirinto.referee import rule_table


def test_every_rule_weighs_the_same_except_following_the_maze():
    weights = {rule.code: rule.weight for rule in rule_table()}
    assert weights.pop("matches-maze") == 0
    assert set(weights.values()) == {1}


def test_the_heading_tells_the_minimum():
    assert "25 or more crossroads" in [str(rule.heading) for rule in rule_table(25)]
