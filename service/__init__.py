"""Left Center Right over HTTP.

In Python only `service.app.create_app` is public. Every other name may change in any release.
"""
