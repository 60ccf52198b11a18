"""`simulate`: how often makers are euchred, march or go alone."""
