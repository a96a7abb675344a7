"""Cocos2D property lists: atlases and animation lists."""
