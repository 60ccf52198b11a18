"""`advise`: what each legal option is worth."""
