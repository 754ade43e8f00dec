/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Receives the requests of the job's processes, and carries them out. */
#ifndef LP_KEEPER_CHANNELS_H
#define LP_KEEPER_CHANNELS_H

/* Returns once the last process has closed its channel. */
void lp_serve_channels(int first_channel);

#endif
