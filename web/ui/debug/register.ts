import { connect } from './connection';

connect();
