"""The students' front ends: the command, pytest and Otter. It ships in the handout."""
