from support.browser import browser, expect, knight, serve, visit  # noqa: F401
