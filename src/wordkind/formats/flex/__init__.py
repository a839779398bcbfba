"""FLEx's interlinear exports."""
