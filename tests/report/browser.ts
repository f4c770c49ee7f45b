import { chromium } from 'playwright-core';
import { findTool } from '../../src/host/tools.ts';

const QUIET = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

export const launch = () => chromium.launch({ executablePath: findTool('chromium'), args: QUIET });
