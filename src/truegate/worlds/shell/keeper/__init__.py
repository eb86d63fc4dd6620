"""The keeper: one process for each episode, which starts the sandbox and watches it.

It joins the sandbox's network and its view of the files, so it can serve as the sink, and no link
can lead it to a file of the host. It does not join the sandbox's processes, so none of them can
see it or send it a signal. Once it has joined, nothing more can be imported.
"""
