"""The town: its market, healer, hiring fair and Guild."""
