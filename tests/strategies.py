from hypothesis import strategies as st

from sim import Rules

ANY_RULES = st.builds(
    Rules,
    stick_the_dealer=st.booleans(),
    redeal_by=st.sampled_from(["next", "same"]),
    lone_euchre=st.sampled_from([2, 4]),
    canadian_loner=st.booleans(),
    loner_lead=st.sampled_from(["dealer", "loner"]),
    target=st.integers(1, 100),
)
