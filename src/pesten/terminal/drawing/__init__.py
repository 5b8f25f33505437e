"""How the Textual table looks. Everything here draws what it is given, and changes nothing."""
