"""What one seat may ask of the server. All are well above real use."""

PAGES_PER_SEAT = 4
LEARNERS = 200  # who all share the one link of `hqwidgets learn`
KERNELS_PER_SEAT, KERNELS = 3, 40  # for a served notebook, where each page has one
KERNELS_FOR_SCREENS = 20
KERNEL_PATIENCE = 60  # seconds for a page to come back, before its kernel is freed
NARRATOR_MESSAGE = 8_000_000  # bytes: a 5 MB file in base64
PLAYER_MESSAGE = 500_000  # bytes: a portrait, or part of a photo, in base64
MESSAGES_PER_SECOND = 100
BURST = 200
LOCK_PATIENCE = 20  # seconds for which a message is tried again while another program has the file
