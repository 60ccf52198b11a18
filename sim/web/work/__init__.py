"""Heavy questions, in processes of their own, so that none can stall a table."""
