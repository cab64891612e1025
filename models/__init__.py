"""The training code and the scene generator. Neither is part of the installed library."""
