from rlgrade.grading.diagnosis import diagnose


def mistake(id, **symptoms):
    return {"id": id, "explanation": f"about {id}", "symptoms": symptoms}


ONE, TWO = [1.0, 0, False], [2.0, 0, False]


def test_symptoms_must_match_on_every_case_passes_included():
    known = [mistake("m", a=[ONE, None])]
    assert diagnose({"a": [ONE, None]}, known) == {"a": {"m": "about m"}}
    assert diagnose({"a": [ONE, ONE]}, known) == {}
    assert diagnose({"a": [TWO, None]}, known) == {}


def test_passing_a_check_that_the_mistake_fails_rules_it_out():
    assert diagnose({"a": [ONE]}, [mistake("m", a=[ONE], b=[ONE])]) == {}


def test_two_mistakes_that_fit_equally_name_nothing():
    assert diagnose({"a": [ONE]}, [mistake("m", a=[ONE]), mistake("n", a=[ONE])]) == {}


def test_the_mistake_that_explains_more_is_preferred():
    known = [mistake("part", a=[ONE]), mistake("whole", a=[ONE], b=[TWO])]
    assert diagnose({"a": [ONE], "b": [TWO]}, known)["a"].keys() == {"whole"}


def test_a_check_that_runs_other_broken_code_cannot_accuse_by_itself():
    known = [mistake("m", own=[ONE], shared=[ONE])]
    failed = {"own": [TWO], "shared": [ONE]}
    assert diagnose(failed, known) == {"shared": {"m": "about m"}}
    assert diagnose(failed, known, doubtful={"shared"}) == {}


def test_a_check_that_runs_other_broken_code_cannot_acquit():
    known = [mistake("m", own=[ONE], shared=[ONE])]
    assert diagnose({"own": [ONE]}, known, doubtful={"shared"}) == {"own": {"m": "about m"}}


def test_noisy_symptoms_match_within_their_slack():
    known = [mistake("m", a=[[[0.6, 0.4], 0.05, False]])]
    assert diagnose({"a": [[[0.63, 0.37], 0.05, False]]}, known)
    assert not diagnose({"a": [[[0.7, 0.3], 0.05, False]]}, known)


def test_crashes_name_nothing():
    assert diagnose({"a": [[None, 0, False]]}, [mistake("m", a=[[None, 0, False]])]) == {}


def test_a_faint_failure_may_be_escaped_by_luck_but_is_no_evidence_by_itself():
    faint = [2.0, 0, True]
    assert diagnose({"a": [ONE, None]}, [mistake("m", a=[ONE, faint])])
    assert diagnose({"a": [ONE, faint]}, [mistake("m", a=[ONE, None])])
    assert not diagnose({"a": [None, [3.0, 0, True]]}, [mistake("m", a=[faint, None])])


def test_where_all_checks_run_other_broken_code_most_cases_must_fit():
    known, both = [mistake("m", a=[ONE], b=[ONE] * 3)], {"a", "b"}
    assert diagnose({"a": [ONE], "b": [ONE, TWO, TWO]}, known, doubtful=both) == {}
    assert diagnose({"a": [ONE], "b": [ONE, ONE, TWO]}, known, doubtful=both).keys() == {"a"}
