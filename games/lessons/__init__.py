"""The guided round: a table with a fixed deal, played by the real rules, with a coach."""
