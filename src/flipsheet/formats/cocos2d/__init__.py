"""The cocos2d format."""
